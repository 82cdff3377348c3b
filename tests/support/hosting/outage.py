IMPATIENT = {"DJANGO_SETTINGS_MODULE": "tests.support.hosting.impatient"}


def assert_unavailable(reply, content_type):
    assert (reply.status, reply.headers.get_content_type()) == (503, content_type)
    assert "The database is busy or restarting" in reply.text
    assert int(reply.headers["Retry-After"]) > 0
