# What analysis.R needs for every design: to read a table, and to fit the models.

EXPORT <- c(commandArgs(trailingOnly = TRUE), dirname(HERE))[1]
OUT <- file.path(HERE, "recomputed-r")
MISSING <- c("", "na", "n/a", "n.a.", "#n/a", "nan", "null", ".", "-", "\u2013", "\u2014")
MISSING <- c(MISSING, "#null!", paste0(".", letters))

refuse <- function(...) stop(..., call. = FALSE)

folded <- function(cells) {
  gsub("\u00df", "ss", tolower(trimws(gsub("[\\h\\v]+", " ", cells, perl = TRUE))))
}

# In lower case, and as text. A spreadsheet may have saved the file again.
read <- function(name, key = "session_id") {
  path <- file.path(EXPORT, name)
  if (!file.exists(path)) {
    refuse("There is no ", path, ". Give the export's folder: Rscript analysis.R FOLDER")
  }
  bytes <- readBin(path, "raw", file.size(path))
  start <- paste(bytes[1:2], collapse = "")
  if (start == "504b") {
    refuse("Save the table in ", basename(path), " as CSV, and put its name in FILES.")
  }
  text <- iconv(list(bytes), if (start %in% c("fffe", "feff")) "UTF-16" else "UTF-8", "UTF-8")
  if (is.na(text)) text <- iconv(list(bytes), "CP1252", "UTF-8", sub = "?")
  lines <- strsplit(gsub("\r\n?", "\n", sub("^\ufeff", "", text)), "\n", fixed = TRUE)[[1]]
  header <- grep(key, gsub(" ", "_", head(lines, 50)), ignore.case = TRUE)[1]
  if (is.na(header)) refuse(basename(path), " has no column ", key, ".")
  separators <- c(",", ";", "\t")
  separator <- separators[which.max(lengths(strsplit(rep(lines[header], 3), separators)))]
  rows <- read.csv(
    text = lines[header:length(lines)], sep = separator, colClasses = "character",
    na.strings = character(), check.names = FALSE, strip.white = TRUE, header = FALSE
  )
  rows[] <- lapply(rows, folded)
  setNames(rows[-1, ], gsub(" ", "_", unlist(rows[1, ])))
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

# One of the files that StratL wrote beside this script.
read_own <- function(name) {
  path <- file.path(HERE, name)
  read.csv(
    path, colClasses = "character", na.strings = character(), check.names = FALSE, encoding = "UTF-8"
  )
}

write <- function(rows, name, without = NULL) {
  columns <- setdiff(unique(unlist(lapply(rows, names))), without)
  cells <- lapply(columns, function(it) sapply(rows, function(row) c(row[[it]], NA)[1]))
  table <- data.frame(setNames(cells, columns), check.names = FALSE)
  dir.create(OUT, showWarnings = FALSE)
  write.csv(table, file.path(OUT, name), row.names = FALSE, na = "")
}

interval <- function(limits) list(low = limits[[1]], high = limits[[2]])

add_holm <- function(rows) {
  if (length(rows) < 2) return(rows)
  adjusted <- p.adjust(vapply(rows, function(row) c(row[["p"]], NA_real_)[1], 0), "holm")
  Map(function(row, p) c(row, p_holm = p), rows, adjusted)
}

# value ~ fixed effects + covariates + condition, with the second as the reference.
contrast <- function(rows, model) {
  if (model$by_version) rows <- rows[rows$version %in% model$versions, ]
  for (name in c(model$quantities, model$categories)) rows <- rows[rows[[name]] != "", ]
  paired <- "participant_id" %in% model$effects
  repeated <- rows$participant_id[duplicated(rows$participant_id)]
  if (paired) rows <- rows[rows$participant_id %in% repeated, ]
  row <- list(outcome = model$outcome, first = model$first, second = model$second, n = nrow(rows))
  if (!all(c(model$first, model$second) %in% rows$condition)) return(row)
  rows$others <- replace(rows$condition, rows$condition == model$first, model$second)
  factors <- setdiff(unlist(c(model$effects, model$categories, "others")), "participant_id")
  columns <- c(
    lapply(rows[factors], function(it) outer(it, unique(it), "==") + 0),
    lapply(rows[unlist(model$quantities)], function(it) as.numeric(it) - mean(as.numeric(it)))
  )
  # The condition comes last, so it is the one that is dropped if it is confounded with the rest.
  x <- unname(cbind(do.call(cbind, columns), rows$condition == model$first))
  y <- rows$value
  if (paired) { # This fits as a column for each student would.
    x <- apply(x, 2, function(column) column - ave(column, rows$participant_id))
    y <- y - ave(y, rows$participant_id)
  }
  kept <- !is.na(lm.fit(x, y)$coefficients)
  if (!kept[length(kept)]) return(row)
  x <- x[, kept, drop = FALSE]
  fit <- lm(y ~ 0 + x)
  last <- ncol(x)
  row$difference <- coef(fit)[[last]]
  if (!model$tested) return(row) # The report says why not.
  se <- sqrt(vcov(fit)[last, last])
  df <- fit$df.residual
  if (nzchar(model$cluster)) {
    if (!requireNamespace("clubSandwich", quietly = TRUE)) {
      refuse("Clustered errors need a package: install.packages('clubSandwich')")
    }
    wanted <- t(replace(numeric(last), last, 1))
    errors <- clubSandwich::vcovCR(fit, cluster = rows[[model$cluster]], type = "CR2")
    test <- clubSandwich::linear_contrast(fit, errors, wanted, test = "Satterthwaite")
    se <- test$SE
    df <- test$df
  }
  t <- row$difference / se
  limits <- row$difference + c(-1, 1) * qt(0.975, df) * se
  c(row, se = se, t = t, df = df, p = 2 * pt(-abs(t), df), interval(limits))
}

# `values` has participant_id, lesson, form and value. model_rows.csv says whose count.
write_models <- function(values, models) {
  rows <- read_own("model_rows.csv")
  rows$value <- NULL
  rows$form <- folded(rows$form)
  values$form <- folded(values$form)
  rows <- merge(rows, values, by = c("participant_id", "lesson", "form"), all.x = TRUE)
  lost <- rows[is.na(rows$value), ]
  if (nrow(lost)) {
    refuse("The data have no value of '", lost$outcome[1], "' for '", lost$participant_id[1], "'.")
  }
  found <- lapply(models, function(model) contrast(rows[rows$outcome == model$outcome, ], model))
  families <- vapply(models, function(model) paste(model$outcome, model$planned), "")
  write(unlist(lapply(split(found, families), add_holm), FALSE, FALSE), "models.csv")
}
