name: ninth-grader
description: "The paper's student: a ninth-grader who has not met the concept."
