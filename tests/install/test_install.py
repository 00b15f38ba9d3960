"""Installed copies build the site with no checkout in sight."""

import shutil
import subprocess
import sys

import pytest

from support.work import ROOT


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_an_installed_copy_builds_the_same_site(kind, tmp_path, site):
    # A repository of the working tree as it is now, so that uncommitted changes are tested too.
    clone, venv = tmp_path / "clone", tmp_path / "venv"
    shutil.copytree(ROOT, clone, ignore=shutil.ignore_patterns(".git", ".venv", "_site", ".*_cache", "__pycache__"))
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], ["commit", "-m", "Test"]):
        run(*git, *step, cwd=clone)
    source = f"git+{clone.as_uri()}"
    if kind == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, clone, cwd=tmp_path)
        (source,) = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", venv, cwd=tmp_path)
    scripts = next(path for path in (venv / "bin", venv / "Scripts") if path.exists())
    run(scripts / "python", "-m", "pip", "install", "--no-compile", source, cwd=tmp_path)
    clone.rename(tmp_path / "gone")
    run(scripts / "rnn-course", cwd=tmp_path)
    assert (tmp_path / "_site/index.html").read_text(encoding="utf-8").count("<section data-section") == 10
    assert {name for name in site.files if name.endswith(".pack")} == {
        f"assets/{p.name}" for p in tmp_path.glob("_site/assets/*.pack")
    }
