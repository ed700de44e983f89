//! Entropies, complexities and shared information from counts, and Gaussian closed forms.
