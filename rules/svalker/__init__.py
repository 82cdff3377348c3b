"""Svalker: survival on pools of d6. Numbers such as S14 are those of the rules page."""
