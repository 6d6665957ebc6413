echo NO
