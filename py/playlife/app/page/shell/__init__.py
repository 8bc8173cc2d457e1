"""What every feature of the page is built on."""
