"""The art, as editable SVG."""
