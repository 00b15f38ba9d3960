"""The `rnn-course` command, run from a clone. On first use it sets up .venv for itself."""

from scripts.environment import enter_environment

if __name__ == "__main__":
    enter_environment()
    from rnn_site.cli import main

    main()
