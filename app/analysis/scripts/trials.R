# Compute the effects of a study's trials on arrows again, from its draws.
#
#     Rscript trials.R [FOLDER]
#
# FOLDER has the data; by default, it is the one above this script. The results go to the folder
# recomputed-r, beside this script. It needs the package clubSandwich. In RStudio, first set the
# working directory to this script's folder.

# Settings
FILES <- list("draws" = "draws.csv")
PILOT <- FALSE
REAL_ONLY <- FALSE
TRIALS <- list()
# End of settings

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
HERE <- normalizePath(if (length(script)) dirname(gsub("~+~", " ", script, fixed = TRUE)) else ".")
source(file.path(HERE, "common.R"))
MODEL <- list(
  first = "to", second = "otherwise", effects = list("chance"), cluster = "participant_id",
  by_version = FALSE
)

draws <- read(FILES$draws, "participant_id")
draws <- draws[(numbers(draws, "pilot") %in% 1) == PILOT, nzchar(names(draws))]
if (REAL_ONLY) draws <- draws[!numbers(draws, "simulated") %in% 1, ]
if (is.null(draws$chance)) draws$chance <- rep("", nrow(draws))
draws$condition <- ifelse(numbers(draws, "drawn") == 1, "to", "otherwise")
found <- lapply(TRIALS, function(trial) {
  is_of_form <- !length(trial$versions) | numbers(draws, "design_version") %in% trial$versions
  rows <- draws[draws$trial == folded(trial$id) & is_of_form, ]
  rows$value <- or_else(numbers(rows, trial$success), 0)
  contrast(rows, c(MODEL, outcome = trial$label, tested = trial$tested))
})
families <- vapply(TRIALS, function(trial) trial$planned, TRUE)
write(unlist(lapply(split(found, families), add_holm), FALSE, FALSE), "trials.csv")
cat("The results are in ", OUT, ".\n", sep = "")
