"""From a folder of Markdown to a validated course."""
