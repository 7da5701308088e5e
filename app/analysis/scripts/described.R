# Compute a StratL study's n, mean and SD by lesson, outcome and condition again.
#
#     Rscript analysis.R [FOLDER]
#
# FOLDER is the export; by default, the one above this script. analysed.csv, beside this script,
# says who is analysed in each lesson, and under which condition. The results go to the folder
# recomputed-r, also beside it. It needs base R alone. In RStudio, first set the working directory
# to this script's folder.

# Settings
FILES <- list("sessions" = "sessions.csv")
MODEL_SCORES <- FALSE
FORMS <- list()
# End of settings

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
HERE <- normalizePath(if (length(script)) dirname(gsub("~+~", " ", script, fixed = TRUE)) else ".")
EXPORT <- c(commandArgs(trailingOnly = TRUE), dirname(HERE))[1]
OUT <- file.path(HERE, "recomputed-r")
WHERE <- c("participant_id", "lesson")
SCORES <- c("pf_score", "n_rsms")
COLUMNS <- c(WHERE, "outcome", "value", "design_version")

refuse <- function(...) stop(..., call. = FALSE)

read <- function(path) {
  if (!grepl("\\.csv$", path) || !file.exists(path)) {
    refuse(path, " is no CSV file. Give the export's folder: Rscript analysis.R FOLDER")
  }
  rows <- read.csv(
    path, colClasses = "character", na.strings = character(), fileEncoding = "UTF-8-BOM"
  )
  if (is.null(rows$participant_id)) {
    refuse(basename(path), " has no column participant_id. Save it with commas, as UTF-8.")
  }
  for (name in setdiff(c(COLUMNS, "reached"), names(rows))) rows[[name]] <- rep("", nrow(rows))
  rows
}

numbers <- function(cells) {
  values <- suppressWarnings(as.numeric(cells))
  wrong <- cells[is.na(values) & !cells %in% c("", "NA")]
  if (length(wrong)) refuse("'", wrong[1], "' is not a number.")
  values
}

# Means over a student's sessions in a lesson, once all that they reached are scored.
scores <- function() {
  rows <- read(file.path(EXPORT, FILES[["sessions"]]))
  for (name in SCORES) rows[[name]] <- numbers(rows[[paste0(if (MODEL_SCORES) "model_", name)]])
  rows <- rows[rows$problem != "" & (rows$reached != "0" | !is.na(rows$pf_score)), ]
  whose <- paste(rows$participant_id, rows$lesson)
  waits <- whose %in% whose[is.na(rows$pf_score) & is.na(rows$n_rsms)]
  do.call(rbind, lapply(SCORES, function(name) {
    rows$outcome <- rep(name, nrow(rows))
    rows$value <- if (nrow(rows)) {
      ave(rows[[name]], whose, FUN = function(values) mean(values, na.rm = TRUE))
    } else {
      numeric()
    }
    rows[!waits, COLUMNS]
  }))
}

rows <- scores()
if (!is.null(FILES[["outcomes"]])) {
  written <- read(file.path(EXPORT, FILES[["outcomes"]]))[COLUMNS]
  written$value <- numbers(written$value)
  rows <- rbind(rows, written[!(written$outcome %in% SCORES & MODEL_SCORES), ])
}
rows <- rows[!is.na(rows$value), ]
rows <- rows[!duplicated(rows[c(WHERE, "outcome")]), ]
# What an amendment changed is not pooled.
for (form in FORMS) {
  own <- rows$lesson == form$lesson & rows$outcome == form$outcome
  rows$outcome[own & rows$design_version == form$version] <- form$id
}
rows <- merge(rows, read(file.path(HERE, "analysed.csv"))[c(WHERE, "condition")], by = WHERE)
by <- c("lesson", "outcome", "condition")
groups <- lapply(split(rows, do.call(paste, c(rows[by], sep = "\t"))), function(own) {
  cbind(own[1, by], n = nrow(own), mean = mean(own$value), sd = sd(own$value))
})
dir.create(OUT, showWarnings = FALSE)
write.csv(do.call(rbind, groups), file.path(OUT, "groups.csv"), row.names = FALSE, na = "")
students <- length(unique(rows$participant_id))
cat("Students with a value: ", students, ". The results are in ", OUT, ".\n", sep = "")
