"""The daemon: one loop that joins the table, the panel, the parts and the pages."""
