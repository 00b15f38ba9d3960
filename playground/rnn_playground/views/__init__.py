"""Results as HTML and SVG strings: the same code paints a figure first and updates it live."""
