"""The classroom in a browser: a page for pupils and one for their teacher. See docs/serve.md."""
