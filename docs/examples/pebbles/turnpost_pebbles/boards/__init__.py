"""Pebbles in pictures and words. Whatever this board leaves out, `BaseBoard` does as text."""

from io import BytesIO

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from PIL import Image, ImageDraw

from games.boards import BaseBoard
from games.boards.protocol import Choice, OptionsForm
from turnpost_pebbles.engine import LARGEST_HEAP


class HeapForm(OptionsForm):
    heap = forms.IntegerField(label=gettext_lazy("Pebbles in the heap"), required=False)


class PebblesBoard(BaseBoard):
    title = gettext_lazy("Pebbles")
    blurb = gettext_lazy("Take one, two or three. The last one wins.")
    cover = "pebbles/cover.svg"
    stylesheet = "pebbles/board.css"
    template = "pebbles/board.html"
    panel_template = "pebbles/panel.html"
    rules_template = "pebbles/rules.html"
    options_form = HeapForm

    def describe_options(self, options):
        return [_("Heap: %(heap)d") % options]

    def context(self, scene):
        return {"pebbles": range(scene.state.heap)}

    def panel_context(self, scene):
        return {"choices": self.choices(scene) if scene.can_act else []}

    def prompt(self, scene):
        return _("Take some pebbles.")

    def tell(self, step, names):
        taken = {"name": names[step.before.seat], "count": step.before.heap - step.after.heap}
        return _("%(name)s took %(count)d.") % taken

    def in_words(self, scene):
        return [_("Pebbles left: %(heap)d.") % {"heap": scene.state.heap}]

    def choices(self, scene):
        return [
            Choice(_("Take %(count)d") % {"count": count}, [action])
            for count, action in enumerate(self.engine.legal(scene.state), 1)
        ]

    def picture(self, scene):
        image, png = Image.new("RGB", (16 * LARGEST_HEAP, 16), "white"), BytesIO()
        for pebble in range(scene.state.heap):
            ImageDraw.Draw(image).circle((16 * pebble + 8, 8), 6, "grey")
        image.save(png, "PNG")
        return png.getvalue()


BOARD = PebblesBoard()
