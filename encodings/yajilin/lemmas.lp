% What players of Yajilin know by sight. Only hints read this.

#include "common/closing.lp".

#program lemmas.
