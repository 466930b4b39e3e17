% My encoding
#include "base.lp".
:- arc(C,D), arc(D,C).
