"""A user with every kind of secret, who takes each to the server, so that a log can be searched for them."""

import json
import re

from tests.support.hosting.games import Game, expect
from tests.support.hosting.server import PASSWORD, path_of_link

WRONG_PASSWORD = "not-quite-ember-41"


class Secrets:
    def __init__(self, server, visitor=None):
        """`visitor` makes the clients, where they are to go through a proxy."""
        self.visitor = visitor or server.visitor
        self.game, self.token = Game(server), server.tokens["Gleb"]
        gm = self.game.gm
        self.invite = expect(gm.post(self.game.path + "invites/", {}), 201).json["code"]
        published = gm.request("PATCH", self.game.path, json.dumps({"public": True}))
        self.public = re.search(r"public-(\w+)", expect(published).json["public_url"])[1]
        self.reset = path_of_link(server.says("resetpassword", "Anna"), "/accounts/reset/")
        self.browser = self.visitor()
        expect(self.browser.log_in("Gleb", WRONG_PASSWORD))
        expect(self.browser.log_in("Gleb"), 302)

    def use(self):
        """Returns the replies, by the secret that was sent."""
        invite = f"/invite/{self.invite}/"
        bot = self.visitor(Authorization=f"Token {self.token}")
        self.visitor(Referer=f"https://games.example.org{invite}").get(f"/accounts/login/?next={invite}")
        return {
            "session": self.browser.get(self.game.page),
            "token": bot.get(self.game.path + "state/"),
            "public": self.visitor().get(f"/campaigns/public-{self.public}/"),
            "invite": self.visitor().get(invite),
            "accept": bot.post(f"/api/v1/invites/{self.invite}/accept/", {}),
            "reset": self.visitor().get(self.reset),
        }

    def found_in(self, log):
        cookies = [self.browser.cookies[name].value for name in ("sessionid", "csrftoken")]
        secrets = [PASSWORD, WRONG_PASSWORD, self.token, self.invite, self.public, self.reset.split("/")[-2], *cookies]
        return [secret for secret in secrets if secret in log]
