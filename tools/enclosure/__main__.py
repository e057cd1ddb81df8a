"""python -m tools.enclosure"""

from tools.enclosure.model import Model
from tools.enclosure.pictures import render_all

model = Model()
model.export()
render_all(model)
