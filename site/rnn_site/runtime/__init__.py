"""What every site needs whatever its lessons say: Python, scripts, fonts and their licences."""
