import csv
import json
import os
import socket

import pytest

from support.work import export, item, perfect_export, solution

FORWARD = solution("rnn-forward")


@pytest.fixture
def marks(command, tmp_path):
    def grade(**files):
        (tmp_path / "class").mkdir()
        for name, content in files.items():
            data = content if isinstance(content, bytes) else json.dumps(content).encode()
            (tmp_path / "class" / f"{name}.json").write_bytes(data)
        (tmp_path / "class/.DS_Store").write_bytes(b"\0")
        assert command("grade", "class", "--csv", "marks.csv").returncode == 0
        with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
            return dict(zip(sorted(files), csv.DictReader(file), strict=True))

    return grade


def test_work_is_marked_again_and_no_score_is_trusted(marks, command):
    first = {"at": 1, "answer": ["true"], "right": True}
    rows = marks(
        a=json.dumps(perfect_export("Zoë"), indent=1, ensure_ascii=False).replace("\n", "\r\n").encode("utf-8-sig"),
        b=export(
            fixed_width=item(latest=["true"], done=True, first=first),
            rnn_forward=item(code="x = 1", passing="def rnn_forward(*a): return 0", done=True, solution=True),
        ),
        c=export("=1+1", rnn_forward=item(code="broken(", passing=FORWARD)),
        d=b'{"format": "rnn-cou',
        e=export() | {"course": "other"},
    )
    assert (rows["a"]["learner"], rows["a"]["total"]) == ("Zoë", "13")
    assert [rows["b"][key] for key in ("learner", "total", "fixed-width", "lstm-step")] == ["b", "0", "wrong", ""]
    assert rows["b"]["fixed-width first attempt (self-reported)"] == "wrong"
    assert rows["b"]["solutions opened (self-reported)"] == "rnn-forward"
    assert (rows["c"]["learner"], rows["c"]["rnn-forward"]) == ("'=1+1", "pass")
    assert "cut short" in rows["d"]["problem"]
    assert "another course" in rows["e"]["problem"]
    table = command("grade", "class/a.json", "class/d.json").stdout
    assert all(text in table for text in ("Zoë", "13", "damaged", "Self-reported"))
    assert r"Zo\xeb" in command("grade", "class/a.json", env=os.environ | {"PYTHONIOENCODING": "ascii"}).stdout


def test_misbehaving_code_costs_only_its_own_mark(marks):
    codes = {"a": "while True: pass", "b": "x = [bytearray(10**8) for _ in range(99)]", "c": "import os; os._exit(0)"}
    codes["d"] = "import numpy; numpy.tanh = abs\n" + FORWARD
    rows = marks(
        **{
            n: export(rnn_forward=item(code=code), lstm_step=item(code=solution("lstm-step")))
            for n, code in codes.items()
        }
    )
    assert [row["rnn-forward"] for row in rows.values()] == ["stopped", "error", "error", "fail"]
    assert {row["lstm-step"] for row in rows.values()} == {"pass"}


def test_code_can_reach_neither_the_instructors_files_nor_the_network(marks, tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    mount = f"import os, pyodide_js as p\nos.mkdir('/m')\np.mountNodeFS('/m', {str(tmp_path)!r})\n"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        attempts = {
            "control": "import pyodide_js\n",
            "mounted_read": mount + "open('/m/secret.txt').read()\n",
            "mounted_write": mount + "open('/m/made.txt', 'w').close()\n",
            "network": f"import urllib.request\nurllib.request.urlopen('http://127.0.0.1:{port}', timeout=1)\n",
            "read": f"open({str(tmp_path / 'secret.txt')!r}).read()\n",
            "script": "import pyodide_js\npyodide_js.runPython.constructor('return 1')()\n",
        }
        rows = marks(**{name: export(rnn_forward=item(code=code + FORWARD)) for name, code in attempts.items()})
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert [name for name, row in rows.items() if row["rnn-forward"] == "pass"] == ["control"]
    assert not (tmp_path / "made.txt").exists()
