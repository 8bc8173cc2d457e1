"""Links that hold a pattern or a lab's settings. docs/links.md describes them."""
