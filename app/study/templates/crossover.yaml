# After Kestin et al. (2025), who compared an AI tutor with an active lesson in class.
# The design is theirs. The problems, tests and ratings are model-written for StratL, and untried
# in class. The teacher teaches half of the class each time, so seat the other half out of earshot,
# or write `assign_by: class`.
slug: crossover
title: An AI tutor against a class lesson
crossover: yes

conditions:
  - {name: Tutor, based_on: V2}
  - {name: Class, tutor: none}

purpose: We want to find out whether students learn more from an AI tutor or from a lesson in class.
assent: |
  We are researchers, and we would like your help. You would have two maths lessons, one with an AI tutor and one with your teacher. Each has a short test before and after, and three questions on how it was.

  - The AI tutor is a computer program. It can be wrong. What you write to it is sent to the service that runs it.
  - What you type, your answers and the time that you take are saved for the researchers to read. Your teacher can read your work too. Please don't type your name or anything private.
  - This does not count for your marks.
  - You can say no, and work on paper instead. You can also stop at any time.

lessons:
  - id: density
    steps:
      - id: pre
        title: Before we start
        minutes: 5
        test:
          - id: stone
            text: 'A stone has a mass of 150 g and a volume of 60 cm³. What is its density, in g/cm³?'
            options: [0.4, 2.5, 90, 9000]
            answer: '2.5'
            shuffle: yes
          - {id: syrup, text: 'A syrup has a density of 1.4 g/cm³. What is the mass of 50 cm³ of it, in grams?', answer: '70 g'}
      - id: introduction
        only: [Tutor]
        page: '**Density** says how much mass each unit of volume has: $\text{density} = \text{mass} \div \text{volume}$. You will now work through three problems with the AI tutor.'
      - id: taught
        only: [Class]
        teacher: Join your teacher's group for a lesson on **density**. Then work on the problems together.
      - id: practice
        title: Practice
        problems: [block, oil, mixture]
        give: all
        minutes: 20
      - id: post
        title: On your own
        minutes: 8
        test:
          - id: wood
            text: 'A piece of wood has a mass of 240 g and a volume of 400 cm³. What is its density, in g/cm³?'
            options: [0.6, 1.6, 160, 640]
            answer: '0.6'
            shuffle: yes
          - {id: iron, text: 'A metal has a density of 8 g/cm³. What is the volume of 360 g of it, in cm³?', answer: '45'}
          - id: blend
            text: '200 cm³ of a liquid of density 0.7 g/cm³ is mixed with 100 cm³ of one of density 1.3 g/cm³. Their volumes add up. What is the density of the mixture, in g/cm³?'
            options: [0.9, 1.0, 1.1, 2.0]
            answer: '0.9'
            shuffle: yes
      - id: ratings
        questionnaire:
          - id: engaged
            text: I felt engaged in this lesson.
            scale: [Strongly disagree, Disagree, In between, Agree, Strongly agree]
            subscale: engagement
          - id: wandered
            text: My mind often wandered in this lesson.
            scale: [Strongly disagree, Disagree, In between, Agree, Strongly agree]
            subscale: engagement
            reversed: yes
          - id: motivated
            text: I felt motivated when a problem was hard.
            scale: [Strongly disagree, Disagree, In between, Agree, Strongly agree]
  - id: speed
    steps:
      - id: pre
        title: Before we start
        minutes: 5
        test:
          - id: bus
            text: 'A bus covers 90 km in 1.5 hours. What is its average speed, in km/h?'
            options: [45, 60, 90, 135]
            answer: '60'
            shuffle: yes
          - {id: walk, text: 'Someone walks at 6 km/h for 20 minutes. How far do they walk, in kilometres?', answer: '2 km'}
      - id: introduction
        only: [Tutor]
        page: '**Average speed** says how far something goes in each unit of time: $\text{speed} = \text{distance} \div \text{time}$. You will now work through three problems with the AI tutor.'
      - id: taught
        only: [Class]
        teacher: Join your teacher's group for a lesson on **speed**. Then work on the problems together.
      - id: practice
        title: Practice
        problems: [train, cyclist, there-and-back]
        give: all
        minutes: 20
      - id: post
        title: On your own
        minutes: 8
        test:
          - id: ferry
            text: 'A ferry covers 98 km in 3.5 hours. What is its average speed, in km/h?'
            options: [24, 28, 32, 343]
            answer: '28'
            shuffle: yes
          - {id: runner, text: 'A runner keeps to 12 km/h. How many minutes does she take for 9 km?', answer: '45'}
          - id: round_trip
            text: 'A cyclist rides 30 km at 30 km/h, and the same way back at 10 km/h. What is his average speed for the whole trip, in km/h?'
            options: [10, 15, 20, 40]
            answer: '15'
            shuffle: yes
      - id: ratings
        questionnaire:
          - id: engaged
            text: I felt engaged in this lesson.
            scale: [Strongly disagree, Disagree, In between, Agree, Strongly agree]
            subscale: engagement
          - id: wandered
            text: My mind often wandered in this lesson.
            scale: [Strongly disagree, Disagree, In between, Agree, Strongly agree]
            subscale: engagement
            reversed: yes
          - id: motivated
            text: I felt motivated when a problem was hard.
            scale: [Strongly disagree, Disagree, In between, Agree, Strongly agree]

analysis:
  hypothesis: After Kestin et al. (2025). A student scores higher after the lesson with the tutor than after the lesson in class.
  primary_outcome: post
  covariates: [pre]
  # Guesses, for the power alone. Put your own pilot's in their place.
  icc: 0.15
  correlation: 0.5
  attrition: 0.1

problems:
  - id: block
    title: A metal block
    kind: well-structured
    topic: rates
    grade: 8
    minutes: 5
    source: Model-written for StratL, and untried in class.
    statement: 'A block has a mass of 540 g and a volume of 200 cm³. What is its density, in g/cm³?'
    solution: 'Density is mass divided by volume: $540 \div 200 = 2.7$.'
    answer: '2.7'
    rubric: ['Divides mass by volume.', 'Gives the result in g/cm³.']
    common_errors:
      - 'Divides volume by mass.'
  - id: oil
    title: A bottle of oil
    kind: well-structured
    topic: rates
    grade: 8
    minutes: 5
    source: Model-written for StratL, and untried in class.
    statement: 'An oil has a density of 0.9 g/cm³. What is the mass of 750 cm³ of it, in grams?'
    solution: 'Each cm³ has a mass of 0.9 g, and $0.9 \times 750 = 675$.'
    answer: '675 g'
    rubric: ['Reads density as the mass of each cm³.', 'Multiplies by the volume.']
    common_errors:
      - 'Divides the volume by the density.'
  - id: mixture
    title: Two liquids
    kind: well-structured
    topic: rates
    grade: 8
    minutes: 5
    source: Model-written for StratL, and untried in class.
    statement: '100 cm³ of a liquid of density 0.8 g/cm³ is mixed with 300 cm³ of one of density 1.2 g/cm³. Their volumes add up. What is the density of the mixture, in g/cm³?'
    solution: 'The mass is $80 + 360 = 440$ g, and $440 \div 400 = 1.1$.'
    answer: '1.1'
    rubric: ['Finds the total mass.', 'Divides it by the total volume.']
    common_errors:
      - 'Averages the two densities.'
  - id: train
    title: A train
    kind: well-structured
    topic: rates
    grade: 8
    minutes: 5
    source: Model-written for StratL, and untried in class.
    statement: 'A train covers 210 km in 2.5 hours. What is its average speed, in km/h?'
    solution: 'Speed is distance divided by time: $210 \div 2.5 = 84$.'
    answer: '84'
    rubric: ['Divides distance by time.', 'Gives the result in km/h.']
    common_errors:
      - 'Divides time by distance.'
  - id: cyclist
    title: A cyclist
    kind: well-structured
    topic: rates
    grade: 8
    minutes: 5
    source: Model-written for StratL, and untried in class.
    statement: 'A cyclist rides at 18 km/h for 40 minutes. How far does she ride, in kilometres?'
    solution: '40 minutes is $\frac23$ of an hour, and $18 \times \frac23 = 12$.'
    answer: '12 km'
    rubric: ['Turns the minutes into hours.', 'Multiplies by the speed.']
    common_errors:
      - 'Takes 40 minutes as 0.4 hours.'
  - id: there-and-back
    title: There and back
    kind: well-structured
    topic: rates
    grade: 8
    minutes: 5
    source: Model-written for StratL, and untried in class.
    statement: 'A van drives 60 km at 60 km/h, and the same way back at 30 km/h. What is its average speed for the whole trip, in km/h?'
    solution: 'It takes $1 + 2 = 3$ hours for 120 km, and $120 \div 3 = 40$.'
    answer: '40'
    rubric: ['Finds the total time.', 'Divides the total distance by it.']
    common_errors:
      - 'Averages the two speeds.'
