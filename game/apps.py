from django.apps import AppConfig


class GameConfig(AppConfig):
    name = "game"

    def ready(self) -> None:
        """Lists the features that answer the interfaces of the packages below them."""
        from classrooms import pupils
        from game.assignments import follow_up, kinds, planning
        from game.assignments import rounds as assignments
        from game.challenges import lifecycle as challenges
        from game.checks import placing as checks
        from game.paper import grid
        from game.playing import features
        from game.reports import evidence, needs, work
        from game.review import rounds as review
        from game.sets import homework, results

        features.CHOOSERS[:] = [assignments.choose_round, review.choose_round]
        features.ANSWER_SOURCES[:] = [checks.answers_in]
        features.PLANNERS[:] = [planning.planned_topics]
        features.LISTENERS[:] = [assignments.count_ended_round, homework.keep_answers]
        evidence.SOURCES[:] = [work.tries_in_checks, grid.tries_on_paper, results.tries_in_sets]
        kinds.KINDS[homework.OfSet.key] = homework.OfSet()
        needs.TASK_SOURCES[:] = [follow_up.tasks_in]
        pupils.BEFORE_MOVING[:] = [challenges.close_ended]
