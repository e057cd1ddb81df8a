"""Generated deals: hands, nudges and changes of light, filmed by a cheap camera and scored against what happened."""
