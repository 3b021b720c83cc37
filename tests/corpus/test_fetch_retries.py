"""A busy host is asked again, and a file that has arrived is not."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from poj import InputError
from poj.corpus import archives, catalogue, fetch, fetch_corpus, load_catalogue

FILES = {"a.txt": b"a", "b.txt": b"b"}


@pytest.fixture
def host(tmp_path, monkeypatch):
    """Give the statuses that the host has yet to answer with, and the names it was asked for."""
    statuses, asked = [], []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(name := self.path.rpartition("/")[2])
            self.send_response(status := statuses.pop(0) if statuses else 200)
            self.end_headers()
            self.wfile.write(FILES[name] if status == 200 else b"Sorry")

    corpus = load_catalogue()["tgb"]._replace(members=[*FILES], sha256=archives.checksum(FILES))
    monkeypatch.setitem(load_catalogue(), "tgb", corpus)
    monkeypatch.setenv("POJ_CACHE_DIR", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(fetch, "_BACKOFF_SECONDS", 0)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(catalogue, "_HOST", f"http://127.0.0.1:{server.server_port}")
        yield statuses, asked
        server.shutdown()


def test_a_busy_host_is_asked_again(host):
    statuses, asked = host
    statuses += [429, 503, 200, 502]
    assert fetch_corpus("tgb").is_file()
    assert asked == ["a.txt"] * 3 + ["b.txt"] * 2


@pytest.mark.parametrize("failures", [[404], [500] * 7])
def test_only_the_missing_files_are_fetched_after_a_failure(host, failures):
    statuses, asked = host
    statuses += [200, *failures]
    with pytest.raises(InputError, match=str(failures[0])):
        fetch_corpus("tgb")
    path = fetch_corpus("tgb")
    assert asked == ["a.txt"] + ["b.txt"] * (len(failures) + 1)
    assert list(path.parent.iterdir()) == [path]


def test_a_wrong_file_is_not_kept(host):
    host[0].append(203)
    with pytest.raises(InputError, match="checksum"):
        fetch_corpus("tgb")
    assert fetch_corpus("tgb").is_file()
