% What players of Yajilin know by sight. Only hints read this.

#program lemmas.

#include "common/closing.lp".
