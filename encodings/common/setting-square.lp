% Refuses a grid that is not square, before anything is grounded for it.

#program request.

refused("the grid must be square") :- size(H,W), H != W.
