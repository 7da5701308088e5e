# Compute a StratL study's models, tables and Figure 2 again, from its CSV files.
#
#     Rscript analysis.R [FOLDER]
#
# FOLDER is the export; by default, the one above this script. The results go to the folder
# recomputed-r, beside this script. It needs base R alone. In RStudio, first set the working
# directory to this script's folder.

# Settings
FILES <- list("sessions" = "sessions.csv")
CONDITIONS <- list()
RENAMED <- list()
LATEST <- 0
REAL_ONLY <- FALSE
RECOUNT <- FALSE
EXCLUDE <- list()
PILOT <- FALSE
MODEL_SCORES <- FALSE
OUTCOMES <- list()
MODELS <- list()
# End of settings

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
HERE <- normalizePath(if (length(script)) dirname(gsub("~+~", " ", script, fixed = TRUE)) else ".")
source(file.path(HERE, "common.R"))
ROUNDING <- 0.005 # Values closer than this, such as 1.33 and 1.3333, count as the same.
CONDITIONS <- as.character(CONDITIONS)

analysed_sessions <- function() {
  rows <- read(FILES$sessions)
  lacking <- setdiff(c("condition", "problem", "pf_score", "n_rsms"), names(rows))
  if (length(lacking)) refuse("The sessions have no column ", toString(lacking), ".")
  rows <- rows[nzchar(names(rows))]
  for (it in setdiff(c("status", "participant_id"), names(rows))) rows[[it]] <- rep("", nrow(rows))
  rows$participant_id <- ifelse(rows$participant_id == "", rows$session_id, rows$participant_id)
  keep <- !rows$condition %in% MISSING & !rows$status %in% c("declined", "withdrawn")
  keep <- keep & (numbers(rows, "pilot") %in% 1) == PILOT
  if (REAL_ONLY) keep <- keep & !numbers(rows, "simulated") %in% 1
  rows$pretest_version <- rows$version <- or_else(numbers(rows, "design_version"), LATEST)
  rows$posttest_version <- or_else(numbers(rows, "posttest_version"), rows$version)
  # What amendments made unalike is analysed apart, and what they only renamed, together.
  exported <- rows
  for (it in RENAMED) {
    own <- exported[[it$column]] == it$name & rows$version == it$version
    rows[[it$column]][own] <- tolower(it$label)
  }
  unknown <- setdiff(rows$condition[keep], tolower(CONDITIONS))
  if (length(unknown)) refuse("The condition '", unknown[1], "' is not among CONDITIONS.")
  rows$condition <- CONDITIONS[match(rows$condition, tolower(CONDITIONS))]
  if ("no_messages" %in% EXCLUDE) keep <- keep & !numbers(rows, "n_turns") %in% 0
  if ("abandoned" %in% EXCLUDE) keep <- keep & rows$status != "abandoned"
  if ("tutor_failed" %in% EXCLUDE) {
    turns <- read(FILES$turns)
    failed <- !turns$reply_status %in% c("complete", "unseen", "unanswered")
    keep <- keep & !rows$session_id %in% turns$session_id[failed]
  }
  rows[keep, ]
}

# A test's total. Or the points of some questions, each given as version/test/item.
score <- function(sessions, test, questions = list()) {
  totals <- numbers(sessions, paste0(test, "_score"))
  if (!length(questions) && !RECOUNT) return(totals)
  marks <- read(FILES$tests)
  marks <- marks[marks$test == test & marks$session_id %in% sessions$session_id, ]
  most <- or_else(numbers(marks, "out_of"), 1)
  part <- or_else(numbers(marks, "points"), 0)
  right <- ifelse(numbers(marks, "correct") %in% 1, most, part * (part < most))
  if (length(questions)) {
    versions <- sessions[[paste0(test, "_version")]][match(marks$session_id, sessions$session_id)]
    right <- right * (paste(versions, test, marks$item, sep = "/") %in% questions)
  }
  counted <- as.numeric(tapply(right, factor(marks$session_id, sessions$session_id), sum))
  if (length(questions)) counted else ifelse(is.na(totals), NA, or_else(counted, totals))
}

# The students whose version of the design offered all of these conditions.
could_draw <- function(rows, conditions) {
  for (condition in conditions) {
    offers <- Filter(function(it) it$column == "condition" && it$label == condition, RENAMED)
    if (length(offers)) rows <- rows[rows$version %in% sapply(offers, `[[`, "version"), ]
  }
  rows
}

# One for each session. What is missing stays missing, and is never 0.
values_of <- function(outcome, sessions, responses) {
  name <- outcome$measures
  if (outcome$in_outcomes) {
    rows <- read(FILES$outcomes, "participant_id")
    is_of_form <- !length(outcome$versions) | rows$design_version %in% outcome$versions
    rows <- rows[rows$outcome == name & is_of_form, ]
    return(numbers(rows, "value")[match(sessions$participant_id, rows$participant_id)])
  }
  among <- function(column, versions) !length(versions) | sessions[[column]] %in% versions
  asked <- among("version", outcome$versions) & among("posttest_version", outcome$posttest_versions)
  if (nzchar(outcome$item)) {
    own <- responses$item == outcome$item & responses$session_id %in% sessions$session_id[asked]
    answers <- responses[own, ]
    return(numbers(answers, "value")[match(sessions$session_id, answers$session_id)])
  }
  after <- function() replace(score(sessions, "posttest", outcome$questions), !asked, NA)
  switch(name,
    n_turns = replace(numbers(sessions, name), sessions$status == "active", NA),
    posttest = after(),
    gain = after() - sessions$pretest,
    numbers(sessions, paste0(if (MODEL_SCORES) "model_", name))
  )
}

varies <- function(values) length(values) > 1 && diff(range(values)) > ROUNDING

describe <- function(values) {
  row <- list(n = length(values), mean = mean(values))
  if (!varies(values)) return(c(row, sd = if (length(values) > 1) 0 else NA))
  test <- t.test(values)
  c(row, sd = sd(values), interval(test$conf.int), p = test$p.value)
}

compare <- function(x, y) {
  row <- list(n_first = length(x), n_second = length(y))
  if (!length(x) || !length(y)) return(row)
  row$difference <- mean(x) - mean(y)
  if (varies(c(x, y))) row <- c(row, permutation_test(x, y))
  if (!varies(x) && !varies(y)) return(row)
  if (!varies(x)) x[] <- mean(x)
  if (!varies(y)) y[] <- mean(y)
  student <- t.test(x, y, var.equal = TRUE)
  row$p_pooled <- student$p.value
  if (min(length(x), length(y)) > 1) {
    welch <- t.test(x, y)
    row <- c(row, t = welch$statistic[[1]], df = welch$parameter[[1]], p = welch$p.value)
    row <- c(row, interval(welch$conf.int))
  }
  n <- length(x) + length(y)
  if (n > 3) {
    half <- (n - 2) / 2
    share <- 1 / length(x) + 1 / length(y)
    g <- exp(lgamma(half) - lgamma(half - 0.5)) / sqrt(half) * student$statistic[[1]] * sqrt(share)
    margin <- qnorm(0.975) * sqrt(share + g^2 / (2 * n))
    row <- c(row, hedges_g = g, hedges_g_low = g - margin, hedges_g_high = g + margin)
  }
  row
}

# A split matters only by its tally: how many of each distinct value fall to the first group.
# Where it is not exact, R draws other splits than StratL does, so its p differs a little.
permutation_test <- function(x, y, draws = 19999) {
  pooled <- c(x, y) - mean(c(x, y))
  observed <- abs(sum(pooled[seq_along(x)])) - 1e-6
  values <- unique(pooled)
  counts <- tabulate(match(pooled, values))
  values <- values[order(counts)]
  counts <- sort(counts)
  if (prod(head(counts, -1) + 1) > 300000) {
    set.seed(2025)
    sums <- replicate(draws, sum(sample(pooled, length(x))))
    p <- (sum(abs(sums) >= observed) + 1) / (draws + 1)
    return(list(p_permutation = p, permutation_exact = FALSE))
  }
  tallies <- t(expand.grid(lapply(head(counts, -1), seq, from = 0)))
  tallies <- rbind(tallies, length(x) - colSums(tallies))
  tallies <- tallies[, tallies[length(counts), ] >= 0, drop = FALSE]
  chances <- exp(colSums(lchoose(counts, tallies)) - lchoose(length(pooled), length(x)))
  p <- sum(chances[abs(colSums(tallies * values)) >= observed])
  list(p_permutation = p, permutation_exact = TRUE)
}

for_pairs <- function(conditions, where, test) {
  pairs <- if (length(conditions) > 1) combn(unlist(conditions), 2, simplify = FALSE)
  add_holm(lapply(pairs, function(it) c(where, first = it[1], second = it[2], test(it[1], it[2]))))
}

draw_figure <- function(panels) {
  layout <- c(ceiling(length(panels) / 3), min(3, length(panels)))
  # Only the first of these can write every alphabet.
  (if (capabilities("cairo")) cairo_pdf else pdf)(file.path(OUT, "figure2.pdf"), 7, 2.8 * layout[1])
  on.exit(dev.off())
  par(mfrow = layout, mar = c(3, 4, 2, 1))
  set.seed(0)
  for (panel in panels) {
    groups <- lapply(panel$samples, describe)
    plot(
      NA, xlim = c(0.4, length(groups) + 0.6), xaxt = "n", xlab = "", ylab = panel$label,
      ylim = range(0, 1, unlist(panel$samples), unlist(lapply(groups, `[`, c("low", "high")))),
      main = panel$problem
    )
    axis(1, seq_along(groups), CONDITIONS)
    for (place in seq_along(groups)) {
      values <- panel$samples[[place]]
      group <- groups[[place]]
      points(place - runif(length(values), 0.1, 0.35), values, pch = 16, col = grey(0.6, 0.7))
      points(place + 0.1, group$mean, pch = 15)
      if (varies(values)) segments(place + 0.1, group$low, y1 = group$high)
    }
  }
}

sessions <- analysed_sessions()
ratings <- Filter(function(outcome) nzchar(outcome$item), OUTCOMES)
responses <- if (length(ratings)) read(FILES$responses)
groups <- comparisons <- values <- gains <- panels <- table2 <- list()
for (outcome in OUTCOMES) {
  rows <- sessions
  rows$pretest <- score(sessions, "pretest", outcome$questions)
  rows$value <- values_of(outcome, rows, responses)
  rows <- rows[!is.na(rows$value), ]
  for (problem in outcome$problems) {
    where <- list(outcome = outcome$id, problem = problem)
    own <- rows[rows$problem == problem, ]
    samples <- split(own$value, factor(own$condition, CONDITIONS))
    for (it in CONDITIONS) {
      groups <- c(groups, list(c(where, condition = it, describe(samples[[it]]))))
    }
    compared <- for_pairs(outcome$conditions, where, function(a, b) {
      both <- could_draw(own, c(a, b))
      compare(both$value[both$condition == a], both$value[both$condition == b])
    })
    comparisons <- c(comparisons, compared)
    if (outcome$id %in% c("pf_score", "n_rsms")) {
      panels <- c(panels, list(list(label = outcome$label, problem = problem, samples = samples)))
    }
  }
  where <- list(outcome = outcome$id)
  whose <- data.frame(lesson = rep("", nrow(rows)), form = rep(outcome$id, nrow(rows)))
  values <- c(values, list(cbind(whose, rows[c("participant_id", "value")])))
  for (condition in if (outcome$measures == "gain" && !nzchar(outcome$item)) CONDITIONS) {
    own <- rows[rows$condition == condition, ]
    means <- list(pretest = mean(own$pretest), posttest = mean(own$pretest + own$value))
    gains <- c(gains, list(c(where, condition = condition, means, describe(own$value))))
  }
}
for (own in split(sessions, sessions[c("condition", "problem")], drop = TRUE)) {
  row <- list(problem = own$problem[1], condition = own$condition[1], n = nrow(own))
  for (it in ratings) {
    row[[paste0("mean_", it$id)]] <- mean(values_of(it, own, responses), na.rm = TRUE)
  }
  table2 <- c(table2, list(row))
}

write(table2, "table2.csv")
write(groups, "groups.csv", without = "p")
write(comparisons, "comparisons.csv")
write_models(do.call(rbind, values), MODELS)
write(gains, "gains.csv", without = "sd")
if (length(panels)) draw_figure(panels)
cat(nrow(sessions), " sessions were analysed. The results are in ", OUT, ".\n", sep = "")
