% What players of Country Road know by sight. Only hints read this.

#include "common/closing.lp".
