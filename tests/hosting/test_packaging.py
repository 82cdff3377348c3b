import re
import shutil
import socket
import subprocess
import sys
import sysconfig
import time
import tomllib
from urllib.parse import urlsplit
from zipfile import ZipFile

import environ
import psycopg
import pytest
import yaml

from tests.support.hosting.cluster import own_cluster
from tests.support.hosting.flood import MEGABYTES
from tests.support.hosting.games import until
from tests.support.hosting.server import ROOT, Server, bare_environment
from tests.support.tools import require

pytestmark = pytest.mark.packaging

ASSET_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
ASSET_TYPES |= {"png": "image/png", "json": "application/json"}


def run(*command, **environment):
    done = subprocess.run(command, env=bare_environment() | environment, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def lowest_versions():
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    return [requirement.partition(",")[0].replace(">=", "==") for requirement in wanted]


def wheel_with_lowest_versions(folder):
    # The sdist, then the wheel from it. The install from git shows that a build needs only what it declares.
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    [built] = folder.glob("*.whl")
    with ZipFile(built) as archive:
        top = {name.split("/")[0] for name in archive.namelist() if ".dist-info/" not in name}
    assert top == {"campaign", "rules", "sheets"}
    return [built, *lowest_versions()]


def git_url_with_pinned_versions(folder):
    require(shutil.which("git") and (ROOT / ".git").exists(), "needs git and a clone")
    # This environment has them already, and the wheel shows that the list of them is whole.
    [packages] = folder.glob("venv/lib/*/site-packages")
    (packages / "pinned.pth").write_text(sysconfig.get_path("purelib"))
    return [f"git+{ROOT.as_uri()}", "--no-deps", "--ignore-installed"]


@pytest.mark.parametrize("source", [wheel_with_lowest_versions, git_url_with_pinned_versions])
def test_an_installed_copy_serves_styled_and_translated_pages(source, tmp_path):
    scripts = tmp_path / "venv" / "bin"
    run(sys.executable, "-m", "venv", "--without-pip", scripts.parent)
    pip = (sys.executable, "-m", "pip", "--python", scripts / "python")
    run(*pip, "install", "--no-compile", *source(tmp_path))

    with Server(tmp_path, command=[scripts / "turnkeeper"]) as server:
        login = server.start().visitor(Accept_Language="ru").get("/accounts/login/").text
        assert "Имя пользователя" in login  # Django's catalogue
        assert "Забыли пароль?" in login  # ours

        gm = server.add_user("Gleb")
        gm.log_in("Gleb")
        table = urlsplit(gm.post("/api/v1/campaigns/sample/", {}).json["url"]).path
        paths = ["/", "/api/v1/", "/api/v1/schema/", table, *(f"{table}{tab}/" for tab in ("log", "rules", "settings"))]
        paths += [f"{table}chronicle/", f"/api/v1{table}export/", f"/api/v1{table}state/"]
        post = gm.post(f"/api/v1{table}commands/", {"type": "post", "text": "**See** https://example.org"})
        assert post.status == 201
        assert '<strong>See</strong> <a href="https://example.org"' in gm.get(f"{table}log/").text
        pages = {path: gm.get(path) for path in paths}
        assert {path: page.status for path, page in pages.items()} == dict.fromkeys(paths, 200)

        assets = {asset for page in pages.values() for asset in re.findall(r'"(/static/[^"]+)"', page.text)}
        names = {asset.rpartition("/")[2] for asset in assets}
        assert names >= {"turnkeeper.css", "turnkeeper.js", "htmx-2.min.js", "swagger-ui.css", "swagger-ui-bundle.js"}
        for asset in assets:
            reply = gm.get(asset)
            assert (reply.status, reply.headers.get_content_type()) == (200, ASSET_TYPES[asset.rpartition(".")[2]])

    if source is wheel_with_lowest_versions:
        assert_granian_waits_for_a_stalled_reader(scripts / "granian", tmp_path)


def assert_granian_waits_for_a_stalled_reader(granian, folder):
    """Before 2.8 it took a whole download into memory."""
    with Server(folder, command=[granian], PYTHONPATH=str(ROOT)) as server:
        server.start(
            "--interface=asginl", "--host=127.0.0.1", f"--port={server.port}", "tests.support.hosting.flood:application"
        )
        with socket.create_connection(("127.0.0.1", server.port)) as stalled:
            stalled.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
            until(lambda: server.visitor().get("/healthz").json)
            time.sleep(0.3)
            assert server.visitor().get("/healthz").json < MEGABYTES


def compose_config(**environment):
    if shutil.which("docker-compose"):
        compose = ["docker-compose"]
    else:
        compose = ["docker", "compose"]
        found = shutil.which("docker") and subprocess.run([*compose, "version"], capture_output=True).returncode == 0
        require(found, "needs Docker Compose")
    return yaml.safe_load(run(*compose, "--file", ROOT / "docker-compose.yml", "config", **environment))


def mounts(service):
    """Compose 1 prints a mount as a string, and later ones as a mapping."""
    each = (
        mount.split(":")[:2] if isinstance(mount, str) else (mount["source"], mount["target"])
        for mount in service["volumes"]
    )
    return {target: source for source, target in each}


def test_compose_runs_the_app_unprivileged_on_a_private_postgresql():
    config = compose_config()
    app, db = config["services"]["app"], config["services"]["db"]

    image_user = re.findall(r"^USER (\S+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)[-1]
    assert app.get("user", image_user).split(":")[0] not in ("root", "0")

    assert db["image"].startswith("postgres:")
    assert (db["network_mode"], db["environment"]["POSTGRES_HOST_AUTH_METHOD"]) == ("none", "reject")
    assert "ports" not in db
    sockets = environ.Env.db_url_config(app["environment"]["DATABASE_URL"])["HOST"]
    assert mounts(app)[sockets] == mounts(db)["/var/run/postgresql"] == "socket"

    assert "/healthz" in app["healthcheck"]["test"][-1]
    assert "pg_isready" in db["healthcheck"]["test"]
    assert app["depends_on"]["db"]["condition"] == "service_healthy"

    assert set(config["volumes"]) == {"data", "database", "socket"}
    assert (mounts(app)["/data"], mounts(db)["/var/lib/postgresql/data"]) == ("data", "database")


def test_the_app_can_serve_and_back_up_through_the_socket_alone(tmp_path):
    url = compose_config()["services"]["app"]["environment"]["DATABASE_URL"]
    with own_cluster() as cluster:
        with psycopg.connect(cluster.url, autocommit=True) as admin:
            admin.execute("CREATE ROLE turnkeeper LOGIN")
            admin.execute("CREATE DATABASE turnkeeper OWNER turnkeeper")
        (cluster.folder / "data" / "pg_hba.conf").write_text("local all all trust\nhost all all all reject\n")
        cluster.run("pg_ctl", "reload")
        url = url.replace("/var/run/postgresql", str(cluster.folder))
        with Server(tmp_path, DATABASE_URL=url, PGPORT=str(cluster.port)) as server:
            server.start().says("backup", tmp_path / "copy")
    assert (tmp_path / "copy").stat().st_size


def published(**environment):
    [port] = compose_config(**environment)["services"]["app"]["ports"]
    # Compose 1 prints one with an interface as a string, and any other as a mapping.
    return port.removesuffix(":8000/tcp") if isinstance(port, str) else f"{port.get('host_ip', '')}:{port['published']}"


def test_compose_lets_other_machines_in_only_when_asked_to():
    assert published(TURNKEEPER_URL="https://games.example.org") == "127.0.0.1:8000"
    assert published(TURNKEEPER_PUBLISH="0.0.0.0:9000") == "0.0.0.0:9000"


def test_compose_keeps_backups_in_a_folder_that_is_made_over_to_the_apps_user():
    services = compose_config()["services"]
    *command, user, target = services["backups-folder"]["entrypoint"]
    assert (
        mounts(services["app"])["/data/backups"] == mounts(services["backups-folder"])[target] == str(ROOT / "backups")
    )
    assert command[0] == "chown"
    assert f"\nUSER {user}\n" in (ROOT / "Dockerfile").read_text()
    assert services["app"]["depends_on"]["backups-folder"]["condition"] == "service_completed_successfully"


def test_compose_passes_every_setting_on():
    read = re.findall(r'env\.\w+\("(\w+)"', (ROOT / "campaign" / "config" / "settings.py").read_text())
    given = {name: f"my-{name}" for name in set(read) - {"DATABASE_URL", "TURNKEEPER_DATA"}}
    assert "TURNKEEPER_URL" in given

    app = compose_config(**given)["services"]["app"]["environment"]
    assert {name: app.get(name) for name in given} == given
