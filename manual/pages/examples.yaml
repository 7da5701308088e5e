# The inputs of docs/reference/examples.md. The program gives the verdicts.

marking: # Answers, by their key.
  '12': ['3*4', 'twelve', '12 apples', '12 because I counted', '13', '12 milion']
  '5': ['3+4+8=15, 15/3=5', '15']
  '1/2': ['0.5', '0,5', '2/4', '50%', '\frac12', 'a half', 'x = 0.5', 'it is 0.5 m',
          '0.55', 'neg 0.5', 'idk', '0.5 or 2', 'not 0.5', '1:2', '50 cm']
  '25%': ['25', '0.25', '1/4', '0.25%', '25 kg']
  '900 J': ['900', '0.9 kJ', '900 joules', '900 W', '900 kJ', '900 jools']
  '750 ml': ['750', '750ml', '0.75 litres', '750 g']
  '2:3': ['4:6', '2 to 3', '3:2', '2/3']
  '16:30': ['16h30', '4.30 pm', '16:35', '4:30', '8:15']
  '2x+1': ['1 + 2x', 'y = 2(x+1) - 1', '2x', '2n+1', '2y = 4x+2']

reading: # By the study's language.
  en: ['3/4', '1/2x', '3*4', '3+4+8=15, 15/3=5', '0.2777...', '3.2e4', '12k', '9.30',
       'three quarters', '5 million', '0.5 or 2']
  de: ['3.142']

formulas:
  - 'Is $x^2$ or \(2x\) larger?'
  - '$$a + b$$ and \[c + d\]'
  - '\begin{aligned} x &= 2 \end{aligned}'
  - 'Solve $ 2x + 3 = 11 $ first.'
  - 'It costs $5 and $10.'
  - '5 $ + 3 $'
  - '3$/kg or 5$/kg'
  - 'Price ($)'
  - 'So \frac{3}{4} is left, and \boxed{12} is the total.'
  - 'That is $50%$ of it.'
  - 'Type `$x$` for a formula.'
  - 'An unclosed $x + 1'

masking:
  - my name is Zorvan Miller
  - my name is not important
  - hi, I'm Anna
  - if I'm Anna, I get 5
  - ich heiße Lukas
  - hier ist die Spannweite 5
  - je m'appelle Chloé
  - write to anna.b@example.org
  - call me on 079 123 45 67
  - +44 7700 900123
  - 14 9 14 10 15 11
  - Leo speaking
  - '5551234567'
  - I'm Goalkeeper
  - 812-406-2030
