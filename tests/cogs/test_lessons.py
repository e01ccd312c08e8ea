from croupier.testing import LessonSuite
from tests.harness import open_world
from tests.kits import every_kit


@every_kit
class TestLessons(LessonSuite):
    _open_world = staticmethod(open_world)
