//! Game files in PDN.
