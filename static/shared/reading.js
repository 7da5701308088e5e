// A page with mathematics to read, and no chat.
typeset(document);
