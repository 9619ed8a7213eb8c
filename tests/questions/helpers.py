from questions.editing import save_questions
from questions.entries import clean_entry


def entry(text="What is half of 8?", **fields):
    return clean_entry(
        **{"language": "en", "right": "4", "wrong": ["2", "16"], **fields}, text=text
    )


def add_question(school, text="What is half of 8?", **fields):
    return save_questions(school=school, entries=[entry(text, **fields)])[0]
