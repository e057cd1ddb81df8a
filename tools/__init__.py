"""Scripts that generate the pictures in the docs. Run each as `python -m tools.NAME`."""
