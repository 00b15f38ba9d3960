"""The builder: from a folder of Markdown to a static site."""
