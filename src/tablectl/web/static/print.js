"use strict";
document.getElementById("print").onclick = () => print();
