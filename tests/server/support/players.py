import time


def play_out_together(*people):
    while not people[0].over:
        for person in people:
            person.sync()
            if not person.over and person.choices:
                person.play()
        if not any(person.choices for person in people):
            time.sleep(0.1)  # A bot is thinking, and the server limits how often it is asked.
