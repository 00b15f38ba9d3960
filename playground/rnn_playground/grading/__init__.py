"""Marking quiz answers and code, for the page, the build and `rnn-course grade` alike."""
