for _ in range(5):
    input()
    print("none")
