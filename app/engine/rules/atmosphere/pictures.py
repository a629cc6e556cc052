"""Keeping pictures ready, and showing one to everyone."""

from app.engine.kernel.command import Command
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.text import Name
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.model.atmosphere import Caption, Showing, Slide, Upload
from app.engine.model.events.atmosphere import PictureShown

MOST_SLIDES = 500


class AddSlide(Command):
    """Keep an uploaded `picture` ready to show. Players get neither it nor its `name`."""

    type = "add_slide"

    name: Name
    picture: Upload

    def run(self, game: Transaction) -> None:
        if len(game.by_key(Slide.entity)) >= MOST_SLIDES:
            raise Refusal("too_many_slides", most=MOST_SLIDES)
        game.put(Slide(key=game.new_key(Slide, "slide"), name=self.name, picture=self.picture))


class DeleteSlide(Command):
    """Remove a picture from those kept ready. If it is being shown, it is taken down."""

    type = "delete_slide"

    slide: Key

    def run(self, game: Transaction) -> None:
        slide, showing = game.get(Slide, self.slide), game.find(Showing)
        game.remove(Slide, slide.key)
        if showing and showing.picture == slide.picture:
            game.remove(Showing)


class ShowPicture(Command):
    """Fill every screen, the stream's too, with an uploaded `picture`."""

    type = "show_picture"

    picture: Upload
    caption: Caption = ""

    def run(self, game: Transaction) -> None:
        game.put(Showing(picture=self.picture, caption=self.caption, since=game.seq))
        game.emit(PictureShown())


class HidePicture(Command):
    """Take the shown picture down for everyone."""

    type = "hide_picture"

    def run(self, game: Transaction) -> None:
        game.get(Showing)
        game.remove(Showing)
