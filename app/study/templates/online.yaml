# The study of Puech et al. (2025), for adults who are recruited online. The page and the consent
# are model-written for StratL: put your ethics board's words in their place.
slug: online
title: A steered tutor, online
entry: link
audience: adults

# Prolific: give it the link from the study's overview, and write your own completion address here:
#   finish_url: https://app.prolific.com/submissions/complete?cc=YOURCODE
# Between two Qualtrics surveys: end the first with a redirect to the link, and write the second's:
#   finish_url: https://example.qualtrics.com/jfe/form/SV_YOURS?PROLIFIC_PID={id}
id_parameter: PROLIFIC_PID

# These two bound what a leaked link can cost. Leave room for those who start and give up.
max_participants: 200
token_budget: 20,000,000

conditions: [V1, V2]

purpose: We want to find out how an AI tutor can best help people to learn mathematics.
assent: |
  We are researchers, and we would like your help. You would work on one maths problem with an AI tutor for 5 to 15 minutes, and answer three questions.

  - The tutor is a computer program. It can be wrong.
  - What you type is saved for the researchers to read, and is sent to the service that runs the AI. Please don't type your name or anything private.
  - We keep the id that you came with, apart from what you type, to record that you took part.
  - Taking part is voluntary. You can stop at any time, and ask us to erase what you wrote.

  By agreeing, you also confirm that you are 18 or older.

lessons:
  - id: session
    steps:
      - id: instructions
        title: Before you begin
        page: |
          You will get a problem that has no single right method. Try out your own ideas, and talk them through with the tutor.

          Please work on your own, without other websites or apps. You can finish once you have sent three messages and worked for five minutes.
      - id: problem
        problems: [consistency, country]
        minutes: 15
        min_messages: 3
        min_minutes: 5
      - id: ratings
        questionnaire:
          - {id: coherence, text: What the tutor said was correct and made sense., scale: [Disagree, In between, Agree]}
          - {id: empathy, text: The tutor understood how I felt., scale: [Disagree, In between, Agree]}
          - {id: helpfulness, text: The tutor was helpful., scale: [Disagree, In between, Agree]}

analysis:
  hypothesis: Participants with the steered tutor (V1) get a higher Productive Failure score than those with the plain one (V2).
  primary_outcome: pf_score
  # A guess, for the power alone. Put your own pilot's in its place.
  attrition: 0.1
