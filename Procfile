worker: fulda serve
