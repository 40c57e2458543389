"""Those who use the site through every fault, and write down what they were told."""
