"""Events and refusals as sentences, in the reader's language.

Sentences are in the present tense with names in the nominative, which keeps the Russian free of gender and case.
"""
