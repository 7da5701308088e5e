# Makes up the studies in this folder, and keeps what R's packages say of them in results.json.
#
#     Rscript make.R    (in this folder; it needs clubSandwich, estimatr, psych and jsonlite)

set.seed(2025)

study <- function(sizes, arms, lessons, by, crossover = FALSE) {
  classes <- rep(seq_along(sizes), sizes)
  unit <- if (by == "class") classes else seq_along(classes)
  students <- data.frame(
    participant_id = paste0("p", seq_along(classes)), class_id = paste0("c", classes),
    arm = unit %% length(arms), prior = round(rnorm(length(classes), 60, 12)),
    experience = round(runif(length(sizes), 1, 30))[classes], # The same for a whole class.
    # "rare" occurs in one class only, and the teacher t0 has only one class.
    language = ifelse(classes == 2 & runif(length(classes)) < 0.4, "rare", sample(c("en", "de"), length(classes), TRUE)),
    teacher = paste0("t", ifelse(classes == 1, 0, 1 + (classes > length(sizes) / 2))),
    ability = rnorm(length(sizes), 0, 0.6)[classes] + rnorm(length(classes))
  )
  students$prior[sample(nrow(students), 4)] <- NA
  rows <- merge(students, data.frame(lesson = seq_len(lessons)))
  place <- (rows$arm + crossover * (rows$lesson - 1)) %% length(arms)
  rows$condition <- arms[place + 1]
  noise <- rnorm(nrow(rows), 0, 0.5 + 0.4 * place)
  rows$value <- round(5 + 0.4 * place + rows$ability + 0.3 * rows$lesson + noise, 2)
  rows$outcome <- "exam"
  rows[runif(nrow(rows)) > 0.1, setdiff(names(rows), c("arm", "ability"))]
}

unequal <- c(4, 19, 7, 2, 12, 9, 3, 15, 6, 11, 1, 8)
every <- c("prior", "experience", "language", "teacher")
cases <- list(
  list("classes", study(unequal, c("A", "B", "C"), 1, "class"), "class", character(), character()),
  list("classes", NULL, "class", every, character()),
  list("classes-lessons", study(unequal, c("A", "B", "C"), 3, "class"), "class", every, "lesson"),
  list("four-classes", study(c(5, 16, 9, 7), c("A", "B"), 1, "class"), "class", "prior", character()),
  list("students", study(unequal, c("A", "B", "C"), 1, "student"), "student", every, "class_id"),
  list("students-lessons", study(unequal, c("A", "B"), 3, "student"), "student", every, c("class_id", "lesson")),
  list("crossover", study(unequal, c("A", "B"), 2, "student", TRUE), "student", character(), c("participant_id", "lesson")),
  list("crossover-of-three", study(unequal[1:7], c("A", "B", "C"), 3, "student", TRUE), "student", "prior", c("participant_id", "lesson")),
  list("crossover-of-classes", study(unequal, c("A", "B"), 2, "class", TRUE), "class", character(), c("participant_id", "lesson"))
)

models <- lapply(cases, function(case) {
  names(case) <- c("file", "rows", "assign_by", "covariates", "effects")
  path <- paste0(case$file, ".csv")
  if (!is.null(case$rows)) write.csv(case$rows, path, row.names = FALSE, quote = FALSE)
  rows <- read.csv(path, colClasses = c(lesson = "character"))
  left_out <- sum(!complete.cases(rows[c("value", case$covariates)]))
  rows <- rows[complete.cases(rows[c("value", case$covariates)]), ]
  cluster <- if (case$assign_by == "class") rows$class_id else if (anyDuplicated(rows$participant_id)) rows$participant_id
  formula <- reformulate(c("condition", case$covariates, case$effects), "value")
  pairs <- lapply(combn(sort(unique(rows$condition)), 2, simplify = FALSE), function(pair) {
    rows$condition <- relevel(factor(rows$condition), pair[2])
    fit <- lm(formula, rows)
    name <- paste0("condition", pair[1])
    found <- c(coef(summary(fit))[name, 1:2], fit$df.residual, coef(summary(fit))[name, 4])
    if (!is.null(cluster)) {
      test <- clubSandwich::coef_test(fit, "CR2", cluster = cluster, coefs = name)
      found <- c(test$beta, test$SE, test$df_Satt, test$p_Satt)
      other <- estimatr::lm_robust(formula, rows, clusters = cluster, se_type = "CR2")
      stopifnot(all.equal(found[2:3], unname(c(other$std.error[name], other$df[name])), tolerance = 1e-6))
    }
    c(list(conditions = pair), setNames(as.list(found), c("difference", "se", "df", "p")))
  })
  list(file = path, assign_by = case$assign_by, covariates = I(case$covariates), left_out = left_out, pairs = pairs)
})

scale <- function(items, skipped) {
  trait <- rnorm(40)
  scores <- sapply(items, function(most) pmin(most, pmax(0, round(most / 2 + trait + rnorm(40)))))
  scores[sample(length(scores), skipped)] <- NA
  found <- suppressMessages(psych::alpha(as.data.frame(scores), warnings = FALSE))
  list(
    scores = scores, alpha = found$total$raw_alpha, mean = found$item.stats$mean, sd = found$item.stats$sd,
    item_rest = found$item.stats$r.drop, alpha_without = found$alpha.drop$raw_alpha
  )
}

scales <- list(scale(rep(1, 6), 0), scale(c(1, 1, 3, 5), 0), scale(rep(4, 5), 17))

# Students have from 1 to 12 draws. The trial "moved" had its chance amended.
draws <- data.frame(participant_id = paste0("p", rep(1:25, sample(12, 25, TRUE))))
draws$session_id <- draws$participant_id
draws$turn <- ave(seq_len(nrow(draws)), draws$participant_id, FUN = seq_along)
draws$trial <- sample(c("even", "rare", "moved"), nrow(draws), TRUE)
student <- match(draws$participant_id, unique(draws$participant_id))
draws$chance <- ifelse(draws$trial == "rare" | (draws$trial == "moved" & student > 12), 0.25, 0.5)
draws$drawn <- rbinom(nrow(draws), 1, draws$chance)
draws$success <- rbinom(nrow(draws), 1, runif(25, 0.1, 0.7)[student] + 0.2 * draws$drawn)
write.csv(draws, "draws.csv", row.names = FALSE, quote = FALSE)
trials <- lapply(split(draws, draws$trial), function(rows) {
  formula <- if (length(unique(rows$chance)) > 1) success ~ drawn + factor(chance) else success ~ drawn
  test <- clubSandwich::coef_test(lm(formula, rows), "CR2", cluster = rows$participant_id, coefs = "drawn")
  list(difference = test$beta, se = test$SE, df = test$df_Satt, p = test$p_Satt)
})

packages <- c("clubSandwich", "estimatr", "psych")
results <- list(
  versions = setNames(lapply(packages, function(name) format(packageVersion(name))), packages),
  models = models, scales = scales, trials = trials
)
writeLines(jsonlite::toJSON(results, auto_unbox = TRUE, digits = 12, na = "null"), "results.json")
