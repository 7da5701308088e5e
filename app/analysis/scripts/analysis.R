# Compute a StratL study's tables and Figure 2 again, from its CSV files.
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
# End of settings

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
HERE <- normalizePath(if (length(script)) dirname(gsub("~+~", " ", script, fixed = TRUE)) else ".")
EXPORT <- c(commandArgs(trailingOnly = TRUE), dirname(HERE))[1]
OUT <- file.path(HERE, "recomputed-r")
MISSING <- c("", "na", "n/a", "n.a.", "#n/a", "nan", "null", ".", "-", "\u2013", "\u2014")
ROUNDING <- 0.005 # Values closer than this, such as 1.33 and 1.3333, count as the same.
CONDITIONS <- as.character(CONDITIONS)

refuse <- function(...) stop(..., call. = FALSE)

# In lower case, and as text. A spreadsheet may have saved the file again.
read <- function(table) {
  path <- file.path(EXPORT, FILES[[table]])
  if (!file.exists(path)) {
    refuse("There is no ", path, ". Give the export's folder: Rscript analysis.R FOLDER")
  }
  bytes <- readBin(path, "raw", file.size(path))
  start <- paste(bytes[1:2], collapse = "")
  if (start == "504b") {
    refuse("Save the ", table, " in ", basename(path), " as CSV, and put its name in FILES.")
  }
  text <- iconv(list(bytes), if (start %in% c("fffe", "feff")) "UTF-16" else "UTF-8", "UTF-8")
  if (is.na(text)) text <- iconv(list(bytes), "CP1252", "UTF-8", sub = "?")
  lines <- strsplit(gsub("\r\n?", "\n", sub("^\ufeff", "", text)), "\n", fixed = TRUE)[[1]]
  header <- grep("session_id", head(lines, 50), ignore.case = TRUE)[1]
  if (is.na(header)) refuse(basename(path), " has no column session_id.")
  separators <- c(",", ";", "\t")
  separator <- separators[which.max(lengths(strsplit(rep(lines[header], 3), separators)))]
  rows <- read.csv(
    text = lines[header:length(lines)], sep = separator, colClasses = "character",
    na.strings = character(), check.names = FALSE, strip.white = TRUE, header = FALSE
  )
  rows[] <- lapply(rows, function(column) tolower(trimws(column, whitespace = "[\\h\\v]")))
  setNames(rows[-1, ], unlist(rows[1, ]))
}

numbers <- function(rows, column) {
  text <- rows[[column]]
  if (is.null(text)) return(rep(NA_real_, nrow(rows)))
  text <- sub("^true$", "1", sub("^false$", "0", sub(",", ".", text, fixed = TRUE)))
  values <- suppressWarnings(as.numeric(ifelse(text %in% MISSING, NA, text)))
  wrong <- text[!is.finite(values) & !text %in% MISSING]
  if (length(wrong)) refuse(column, " holds '", wrong[1], "', which is not a number.")
  values
}

or_else <- function(values, others) ifelse(is.na(values), others, values)

analysed_sessions <- function() {
  rows <- read("sessions")
  lacking <- setdiff(c("condition", "problem", "pf_score", "n_rsms"), names(rows))
  if (length(lacking)) refuse("The sessions have no column ", toString(lacking), ".")
  rows <- rows[nzchar(names(rows))]
  for (it in setdiff(c("status", "class_id"), names(rows))) rows[[it]] <- rep("", nrow(rows))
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
    turns <- read("turns")
    failed <- !turns$reply_status %in% c("complete", "unseen", "unanswered")
    keep <- keep & !rows$session_id %in% turns$session_id[failed]
  }
  rows[keep, ]
}

# A test's total. Or the number right of some questions, each given as version/test/item.
score <- function(sessions, test, questions = list()) {
  totals <- numbers(sessions, paste0(test, "_score"))
  if (!length(questions) && !RECOUNT) return(totals)
  marks <- read("tests")
  marks <- marks[marks$test == test & marks$session_id %in% sessions$session_id, ]
  right <- or_else(numbers(marks, "correct"), 0)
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
interval <- function(limits) list(low = limits[[1]], high = limits[[2]])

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

# value ~ class + problem (+ pretest) + condition, with `second` as the reference.
contrast <- function(rows, first, second, with_pretest) {
  rows <- could_draw(rows, c(first, second))
  row <- list(n = nrow(rows))
  if (!all(c(first, second) %in% rows$condition)) return(row)
  rows$others <- replace(rows$condition, rows$condition == first, second)
  rows$first <- as.numeric(rows$condition == first)
  covariates <- c("class_id", "problem", if (with_pretest) "pretest", "others")
  covariates <- Filter(function(it) length(unique(rows[[it]])) > 1, covariates)
  # It comes last, so it is the one that is dropped if it is confounded with the covariates.
  fit <- lm(reformulate(c(covariates, "first"), "value"), rows)
  row$difference <- coef(fit)[["first"]]
  if (is.na(row$difference) || max(abs(resid(fit))) <= ROUNDING) return(row)
  test <- unname(coef(summary(fit))["first", ])
  row <- c(row, se = test[2], t = test[3], df = fit$df.residual, p = test[4])
  c(row, interval(confint(fit, "first")))
}

for_pairs <- function(where, test) {
  pairs <- if (length(CONDITIONS) > 1) combn(CONDITIONS, 2, simplify = FALSE)
  rows <- lapply(pairs, function(it) c(where, first = it[1], second = it[2], test(it[1], it[2])))
  if (length(CONDITIONS) < 3) return(rows)
  adjusted <- p.adjust(vapply(rows, function(row) c(row[["p"]], NA_real_)[1], 0), "holm")
  Map(function(row, p) c(row, p_holm = p), rows, adjusted)
}

write <- function(rows, name, without = NULL) {
  columns <- setdiff(unique(unlist(lapply(rows, names))), without)
  cells <- lapply(columns, function(it) sapply(rows, function(row) c(row[[it]], NA)[1]))
  table <- data.frame(setNames(cells, columns), check.names = FALSE)
  write.csv(table, file.path(OUT, name), row.names = FALSE, na = "")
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
responses <- if (length(ratings)) read("responses")
groups <- comparisons <- models <- gains <- panels <- table2 <- list()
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
    compared <- for_pairs(where, function(a, b) {
      both <- could_draw(own, c(a, b))
      compare(both$value[both$condition == a], both$value[both$condition == b])
    })
    comparisons <- c(comparisons, compared)
    if (outcome$id %in% c("pf_score", "n_rsms")) {
      panels <- c(panels, list(list(label = outcome$label, problem = problem, samples = samples)))
    }
  }
  adjusted <- outcome$adjusted
  fitted <- rows[!adjusted | !is.na(rows$pretest), ]
  where <- list(outcome = outcome$id)
  models <- c(models, for_pairs(where, function(a, b) contrast(fitted, a, b, adjusted)))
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

dir.create(OUT, showWarnings = FALSE)
write(table2, "table2.csv")
write(groups, "groups.csv", without = "p")
write(comparisons, "comparisons.csv")
write(models, "models.csv")
write(gains, "gains.csv", without = "sd")
if (length(panels)) draw_figure(panels)
cat(nrow(sessions), " sessions were analysed. The results are in ", OUT, ".\n", sep = "")
