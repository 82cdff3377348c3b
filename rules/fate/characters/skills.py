"""The skills and their aliases (F4, F5)."""

from rules.core.schema import fold

MUNDANE = {
    "strength": ("Сила", "Атлетика", "athletics"),
    "agility": ("Ловкость", "Акробатика", "acrobatics"),
    "will": ("Воля",),
    "intellect": ("Интеллект",),
    "engineering": ("Инженерия", "Взлом", "Крафт", "lockpicking", "crafts"),
    "medicine": ("Медицина",),
    "lore": ("Знания", "Эрудиция", "erudition"),
    "perception": ("Восприятие",),
    "stealth": ("Скрытность",),
    "melee": ("Рукопашная",),
    "shooting": ("Стрельба",),
    "deceit": ("Обман",),
    "diplomacy": ("Дипломатия", "Красноречие", "Убеждение", "eloquence", "persuasion"),
    "wealth": ("Богатство", "Ресурсы", "Покупательная способность", "resources"),
    "dungeoneering": ("Знание подземелий",),
    "streetwise": ("Воровские понятия",),
}
MAGIC = {
    "restoration": ("Восстановление",),
    "alteration": ("Изменение",),
    "illusion": ("Иллюзия",),
    "conjuration": ("Призыв",),
    "destruction": ("Разрушение",),
}
BY_NAME = {fold(name): skill for skill, names in (MUNDANE | MAGIC).items() for name in (skill, *names)}
