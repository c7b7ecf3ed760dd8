"""Cards and entries as HTML. They are drawn for every seat on every move, so here is plain Python and no template."""
