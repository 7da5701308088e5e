# Compute the effects of a study's trials on arrows again: Rscript trials.R
#
# trial_rows.csv, beside this script, has the draws that count. The results go to the folder
# recomputed-r, also beside it. It needs the package clubSandwich. In RStudio, first set the working
# directory to this script's folder.

# Settings
TRIALS <- list(
  list(outcome = "after_error", planned = FALSE, tested = TRUE)
)
# End of settings

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
HERE <- normalizePath(if (length(script)) dirname(gsub("~+~", " ", script, fixed = TRUE)) else ".")
source(file.path(HERE, "common.R"))
MODEL <- list(
  first = "to", second = "otherwise", cluster = "participant_id", by_version = FALSE,
  quantities = list("chance")
)

draws <- read_own("trial_rows.csv")
draws$condition <- ifelse(draws$drawn == "1", "to", "otherwise")
draws$value <- as.numeric(draws$success)
found <- lapply(TRIALS, function(trial) {
  contrast(draws[draws$trial == trial$outcome, ], c(MODEL, trial))
})
# One with no test is in no family.
families <- ifelse(
  sapply(TRIALS, `[[`, "tested"), sapply(TRIALS, `[[`, "planned"), -seq_along(TRIALS)
)
write(unlist(lapply(split(found, families), add_holm), FALSE, FALSE), "trials.csv")
cat("The results are in ", OUT, ".\n", sep = "")
