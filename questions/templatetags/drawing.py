from django import template

from questions import drawing

register = template.Library()
register.simple_tag(drawing.fraction, name="fraction")
register.simple_tag(drawing.reduced)
register.simple_tag(drawing.bars)
register.filter(drawing.with_fractions)
