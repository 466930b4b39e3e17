% What players of Takuzu know.

#include "binairo/techniques.lp".
