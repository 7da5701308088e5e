"""A student's way: login, assent, pre-test, chat, questionnaire, post-test, thanks."""
