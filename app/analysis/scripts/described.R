# Compute a study's models, and its n, mean and SD by lesson, outcome and condition, again.
#
#     Rscript analysis.R [FOLDER]
#
# FOLDER has the data; by default, it is the one above this script. analysed.csv and model_rows.csv,
# beside this script, say who is analysed, under which condition and with what covariates. The
# results go to the folder recomputed-r, also beside it. Clustered errors need the package
# clubSandwich. In RStudio, first set the working directory to this script's folder.

# Settings
FILES <- list("sessions" = "sessions.csv")
MODEL_SCORES <- FALSE
FORMS <- list()
MODELS <- list()
# End of settings

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
HERE <- normalizePath(if (length(script)) dirname(gsub("~+~", " ", script, fixed = TRUE)) else ".")
source(file.path(HERE, "common.R"))
WHERE <- c("participant_id", "lesson")
SCORES <- c("pf_score", "n_rsms")
COLUMNS <- c(WHERE, "outcome", "value", "design_version")

table_of <- function(name, key) {
  rows <- read(FILES[[name]], key)
  rows <- rows[nzchar(names(rows))]
  for (column in setdiff(COLUMNS, names(rows))) rows[[column]] <- rep("", nrow(rows))
  rows$participant_id <- ifelse(rows$participant_id == "", rows[[key]], rows$participant_id)
  rows
}

# Means over a student's sessions in a lesson, once all that they reached are scored.
scores <- function() {
  rows <- table_of("sessions", "session_id")
  for (name in SCORES) rows[[name]] <- numbers(rows, paste0(if (MODEL_SCORES) "model_", name))
  rows <- rows[rows$problem != "" & (!numbers(rows, "reached") %in% 0 | !is.na(rows$pf_score)), ]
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

rows <- if (!is.null(FILES[["sessions"]])) scores()
if (!is.null(FILES[["outcomes"]])) {
  written <- table_of("outcomes", "participant_id")[COLUMNS]
  written$value <- numbers(written, "value")
  rows <- rbind(rows, written[!(written$outcome %in% SCORES & MODEL_SCORES), ])
}
rows <- rows[!is.na(rows$value), ]
rows <- rows[!duplicated(rows[c(WHERE, "outcome")]), ]
# What an amendment changed is told apart.
for (form in FORMS) {
  own <- rows$lesson == form$lesson & rows$outcome == tolower(form$outcome)
  rows$outcome[own & rows$design_version == form$version] <- form$id
}
write_models(cbind(rows[c(WHERE, "value")], form = rows$outcome), MODELS)
rows <- merge(rows, read_own("analysed.csv"), by = WHERE)
by <- c("lesson", "outcome", "condition")
groups <- lapply(split(rows, do.call(paste, c(rows[by], sep = "\t"))), function(own) {
  c(own[1, by], n = nrow(own), mean = mean(own$value), sd = sd(own$value))
})
write(groups, "groups.csv")
students <- length(unique(rows$participant_id))
cat("Students with a value: ", students, ". The results are in ", OUT, ".\n", sep = "")
