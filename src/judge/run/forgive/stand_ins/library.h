// The standard library, which an older compiler's headers included among themselves.
#ifdef __cplusplus
#include <bits/stdc++.h>
#else
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#endif
