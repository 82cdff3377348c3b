import signal
import socket
import stat

import pytest

from tests.support.hosting.server import Server, free_port, path_of_link


def test_the_first_start_makes_a_private_key_and_an_owner_link_that_works_once(new_server):
    new_server.start()
    key_file = new_server.folder / "data" / "secret_key"
    key = key_file.read_text()
    assert len(key) >= 50
    assert stat.S_IMODE(key_file.stat().st_mode) == 0o600

    link = path_of_link(new_server.output, "/setup/")
    assert new_server.url + link in new_server.output
    owner = new_server.visitor()
    assert owner.sign_up(link, "Olga").status == 302
    assert new_server.visitor().get(link).status == 404

    owner.port = new_server.restart().port
    assert key_file.read_text() == key
    assert "/setup/" not in new_server.output
    assert "Olga" in owner.get("/").text


def test_a_secret_key_in_the_environment_replaces_the_generated_one(tmp_path):
    server = Server(tmp_path, SECRET_KEY="a-key-of-my-own")
    done = server.run("shell", "-v0", "-c", "from django.conf import settings; print(settings.SECRET_KEY)")
    assert done.stdout == "a-key-of-my-own\n"
    assert not (server.folder / "data" / "secret_key").exists()


@pytest.mark.one_database
def test_by_default_there_is_no_debug_page_no_sign_up_and_no_other_host(shared_server):
    missing = shared_server.visitor().get("/no/such/page/")
    elsewhere = shared_server.visitor(Host="games.example.org").get("/accounts/login/")
    assert (missing.status, elsewhere.status) == (404, 400)
    for reply in missing, elsewhere:
        assert "turnkeeper.css" in reply.text
        assert "DEBUG" not in reply.text
    assert shared_server.visitor().get("/accounts/signup/").status == 404


@pytest.mark.one_database
def test_ctrl_c_stops_it_cleanly(server):
    assert server.start().stop(signal.SIGINT) == 0
    assert "Traceback" not in server.output


def test_a_busy_port_is_reported(tmp_path):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as other:
        port = other.getsockname()[1]
        done = Server(tmp_path).run("serve", "--port", str(port))
    assert done.returncode == 1
    assert f"cannot listen on 127.0.0.1:{port}" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_bad_public_address_is_reported(tmp_path):
    done = Server(tmp_path, TURNKEEPER_URL="games.example.org").run("serve", "--port", str(free_port()))
    assert done.returncode == 1
    assert done.stderr.startswith("turnkeeper: TURNKEEPER_URL is 'games.example.org'; it must look like https://")


@pytest.mark.parametrize("command", [["serve", "--port", "{port}"], ["adduser", "Olga"]])
def test_a_database_that_is_down_is_reported(tmp_path, command):
    server = Server(tmp_path, DATABASE_URL=f"postgres://nobody@127.0.0.1:{free_port()}/nothing")
    done = server.run(*(word.format(port=server.port) for word in command))
    assert done.returncode == 1
    assert "the database does not answer" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.one_database
def test_the_data_flag_moves_the_data(new_server):
    assert new_server.run("adduser", "Olga", "--data", "else/where").returncode == 0
    assert (new_server.folder / "else" / "where" / "secret_key").exists()
    assert not (new_server.folder / "data").exists()


@pytest.mark.one_database
def test_djangos_own_commands_give_a_styled_site_with_an_owner(new_server):
    new_server.environment["DJANGO_SUPERUSER_PASSWORD"] = "made-by-django"
    assert new_server.run("migrate").returncode == 0
    assert (
        new_server.run("createsuperuser", "--no-input", "--username", "Olga", "--email", "o@example.org").returncode
        == 0
    )
    visitor = new_server.start("runserver", "--noreload", f"127.0.0.1:{new_server.port}").visitor()
    assert visitor.log_in("olga", "made-by-django").status == 302
    assert visitor.get("/static/css/turnkeeper.css").headers.get_content_type() == "text/css"


def test_djangos_test_command_runs_pytest_and_fails_when_nothing_matches(tmp_path, request):
    server = Server(tmp_path)
    tests = str(request.path.parent / "network" / "test_public_address.py")
    assert "1 passed" in server.run("test", tests, "-k", "no_address_at_all").stdout
    assert server.run("test", tests, "-k", "no_such_test").returncode == 1


@pytest.mark.parametrize("name", ["DATABASE_URL", "EMAIL_URL"])
def test_a_malformed_service_url_is_named_but_not_quoted(tmp_path, name):
    done = Server(tmp_path, **{name: "posgress://anna:hunter2@127.0.0.1/games"}).run("check")
    assert done.returncode == 1
    assert f"{name} must look like" in done.stderr
    assert "hunter2" not in done.stderr


@pytest.mark.one_database
def test_a_name_that_the_output_has_no_letters_for_does_not_fail_a_command(server):
    server.environment["PYTHONIOENCODING"] = "cp1252"
    assert "API token" in server.says("adduser", "Ольга")
